"""What happens next: the queue of documents, and the jobs that follow from a change."""
