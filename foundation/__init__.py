"""What two or more apps need, each part in a package named for its job."""
