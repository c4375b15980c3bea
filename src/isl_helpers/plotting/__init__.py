"""Figures, display settings and progress reports."""
