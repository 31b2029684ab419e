"""Results as one HTML page that needs no network. The entry point is `page.render`."""
