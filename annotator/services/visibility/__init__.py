"""Which labels and models may be learned from, or reach a person."""
