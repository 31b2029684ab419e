"""The properties of a measure: `audit`, and with proofs `properties`."""
