"""What only the app that runs in the browser itself has to say."""
