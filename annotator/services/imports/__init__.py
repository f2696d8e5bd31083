"""Uploads coming in: documents, annotations, lexicons, knowledge bases and project archives."""
