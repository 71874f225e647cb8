"""In a packing, pieces must fit on a board without overlap."""
