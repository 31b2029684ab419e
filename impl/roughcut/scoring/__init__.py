"""From annotated passages to a report."""
