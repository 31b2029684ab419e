"""One evaluation model for every task (Paroubek and Tannier, sections 1, 2 and 4)."""
