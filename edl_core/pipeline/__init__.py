"""Text in; tagged, linked and clustered mentions out."""
