"""What each move is worth: in a refereed deal, or to a player who gives only their own hand."""
