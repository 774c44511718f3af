"""What is heard: effects and a background that are made from sine waves and noise, and a voice."""
