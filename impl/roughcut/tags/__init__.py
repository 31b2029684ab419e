"""Tags: their schemes, their alternatives, and the spans that they make."""
