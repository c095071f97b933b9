// `bolas/flight`: aim guides alone, with a much smaller WebAssembly module of their own.

/// <reference lib="esnext.disposable" preserve="true" />

export { aim, Aimer, longestRange } from "./aim.js";
export type { AimOptions, AimSettings, Answer, Blocked, Launch, Solution } from "./aim.js";
export { engines } from "./engine.js";
export type { DampingLaw, Engine, EngineInfo, EngineName, EngineSettings } from "./engine.js";
export type { Combine, Shot, StepOrder } from "./engine.js";
export { BolasError } from "./error.js";
export type { ErrorKind } from "./error.js";
export { acceleration } from "./fields.js";
export type { Fields, Force, Planet, Region } from "./fields.js";
export { fit } from "./fit.js";
export type { Fit, FitOptions, FlightLog, Sample } from "./fit.js";
export { apex, atStep, atTime, crossings, dots } from "./flight.js";
export type { DotOptions, Level, Moment } from "./flight.js";
export { init } from "./load.js";
export type { WasmSource } from "./load.js";
export { Obstacle, Obstacles } from "./obstacles.js";
export type { ObstacleOptions, ObstacleSettings, Shape, Sweep, Touch } from "./obstacles.js";
export { predict } from "./predict.js";
export type { Hit, Prediction, PredictOptions, Struck } from "./predict.js";
export type { Dimension, DimensionOf, Points, Quaternion, Vector, VectorLike } from "./vector.js";
