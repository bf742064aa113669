"""Playing a campaign's fights in the user's own Ikemen GO or MUGEN."""
