"""These modules recognise the exports of forecasting platforms, and say what their columns hold."""
