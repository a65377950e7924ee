"""Tell open pages that there is news. The database is the record, so no news carries content."""
