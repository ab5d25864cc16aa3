"""The server behind `cramsolver serve`. It keeps no game: each request brings its own."""
