//! Rays, nearest points and swipes against everything in the world.
