"""Claims on evaluation under ambiguity (Paroubek and Tannier)."""
