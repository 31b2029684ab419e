"""Results for people: explanations, citations, certificates, the page and generated docs."""
