"""Works out which events still stand, and puts them into words."""
