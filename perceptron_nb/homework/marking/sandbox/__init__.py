"""Where students' code runs: inside bubblewrap, or else in Pyodide under Deno."""
