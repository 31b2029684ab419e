"""The two papers, and how claims point into them."""

GUILLUY = "Guilluy et al."
PAROUBEK = "Paroubek and Tannier"
PEVZNER = "Pevzner and Hearst"
