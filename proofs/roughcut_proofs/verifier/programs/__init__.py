"""From the source of a loop to the conditions under which it is right. This package is trusted."""
