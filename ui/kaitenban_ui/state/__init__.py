"""The structs and protocols that the app and the screens share."""
