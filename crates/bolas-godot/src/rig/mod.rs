//! What follows an animation: bone chains and cloth. Each node has a world of its own, which it
//! advances in every frame, so that it is drawn with the pose of that frame.

mod chain_settings;
mod cloth;
mod collider;
mod fabric;
mod simulator;
mod skeleton;
mod wearer;
