"""Events into sentences, journals and reports."""
