"""Our SVG drawings, used by both pages and reports."""
