"""Mail that we send: one view for each recipient, put into words by Jinja2."""
