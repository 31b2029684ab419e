"""Reports as people read them: in a terminal, a spreadsheet, a paper or a figure."""
