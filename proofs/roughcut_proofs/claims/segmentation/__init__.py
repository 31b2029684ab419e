"""Claims on MINERR, MINERRC and labelling errors (Guilluy et al.)."""
