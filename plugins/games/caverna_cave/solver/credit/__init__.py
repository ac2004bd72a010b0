"""A strong bound for caves with narrow passages: let the caver shoot on credit."""
