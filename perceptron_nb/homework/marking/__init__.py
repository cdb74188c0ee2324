"""From a download of submissions to marks. Student code runs only in `runner`, inside `sandbox`."""
