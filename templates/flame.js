// Zoom and search for flame graphs.
