"""Working out who should sit where. The actions write it down."""
