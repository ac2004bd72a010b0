"""A strong bound for open ground: the shortest tour of enough arrows."""
