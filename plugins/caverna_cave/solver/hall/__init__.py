"""A strong bound for open halls: the shortest tour of enough arrows."""
