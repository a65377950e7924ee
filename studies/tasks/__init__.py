"""What lies behind the steps that are other apps’ pages: a ballot, its result and a discussion."""
