"""The table of properties: each question, asked of each segmentation measure, is a claim."""
