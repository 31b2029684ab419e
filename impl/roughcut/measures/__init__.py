"""The public measures, on segmentations and on sets."""
