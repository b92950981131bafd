"""Making settings and scenarios without writing TOML. An outline describes each kind."""
