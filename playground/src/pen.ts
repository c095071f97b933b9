// Drawing in metres on a 2D canvas.

import type { Vector } from "bolas";
import { HEIGHT, pointAt, WIDTH } from "./input";
import type { Solid } from "./engines/level";

export const AMBER = "#ffb648";
export const MINT = "#5fe0c5";
export const ROSE = "#ff7d8a";
export const SLATE = "#46567f";
export const SOFT = "#9aa7c4";
export const WHITE = "#f4f6fc";

export class Pen {
  readonly context: CanvasRenderingContext2D;
  /** One CSS pixel, in metres. */
  pixel = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser has no 2D canvas");
    this.context = context;
  }

  /** Starts a frame, with one canvas pixel for each of the screen's. */
  clear(): void {
    const { canvas, context } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.pixel = WIDTH / canvas.clientWidth;
    context.setTransform(width / WIDTH, 0, 0, -height / HEIGHT, 0, height);
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.lineCap = context.lineJoin = "round";
  }

  /** A line each metre. */
  grid(): void {
    for (let x = 1; x < WIDTH; x++) this.line([x, 0, x, HEIGHT], "#ffffff08", this.pixel);
    for (let y = 1; y < HEIGHT; y++) this.line([0, y, WIDTH, y], "#ffffff08", this.pixel);
  }

  line(flat: ArrayLike<number>, colour: string, width: number, dashes: number[] = []): void {
    const { context } = this;
    context.beginPath();
    for (let index = 0; index < flat.length / 2; index++) {
      const { x, y } = pointAt(flat, index);
      context.lineTo(x, y);
    }
    this.#stroke(colour, width, dashes);
  }

  disc({ x, y }: Vector, radius: number, fill: string | CanvasGradient): void {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
  }

  ring({ x, y }: Vector, radius: number, colour: string, dashes: number[] = []): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#stroke(colour, 1.5 * this.pixel, dashes);
  }

  /** A sphere lit from the upper left. */
  ball(center: Vector, radius: number, light: string, dark: string): void {
    const { x, y } = center;
    const [lightX, lightY] = [x - radius * 0.4, y + radius * 0.4];
    const shade = this.context.createRadialGradient(
      lightX,
      lightY,
      0,
      lightX,
      lightY,
      radius * 1.6,
    );
    shade.addColorStop(0, light);
    shade.addColorStop(1, dark);
    this.disc(center, radius, shade);
  }

  /** `colour` has six hex digits. */
  glow(center: Vector, radius: number, colour: string): void {
    const { x, y } = center;
    const fade = this.context.createRadialGradient(x, y, 0, x, y, radius);
    fade.addColorStop(0, `${colour}55`);
    fade.addColorStop(1, `${colour}00`);
    this.disc(center, radius, fade);
  }

  target(center: Vector, colour: string): void {
    this.glow(center, 0.8, colour);
    for (const radius of [0.16, 0.34]) this.ring(center, radius, colour);
  }

  solid(solid: Solid): void {
    if (solid.shape === "ball") return this.ball(solid.center, solid.radius, "#8fa2d4", "#34416a");
    const { context } = this;
    const { x, y } = solid.halfExtents;
    context.save();
    context.translate(solid.center.x, solid.center.y);
    context.rotate(solid.angle ?? 0);
    context.beginPath();
    context.roundRect(-x, -y, 2 * x, 2 * y, 0.04);
    context.fillStyle = "#2b3759";
    context.fill();
    this.#stroke(SLATE, 1.5 * this.pixel, []);
    context.restore();
  }

  /** An aim guide: a dot `every` so many steps. Past `trusted` steps they fade to a trace. */
  dots(flat: Float64Array, every: number, colour: string, trusted = Infinity): void {
    const radius = Math.max(0.045, 1.8 * this.pixel);
    for (let step = 0; step < flat.length / 2; step += every) {
      this.context.globalAlpha = step <= trusted ? 1 : Math.max(0.1, 0.45 - (step - trusted) / 100);
      this.disc(pointAt(flat, step), radius, colour);
    }
    this.context.globalAlpha = 1;
  }

  text(text: string, { x, y }: Vector, colour: string, align: CanvasTextAlign = "center"): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.scale(this.pixel, -this.pixel);
    context.font = `${this.pixel > 0.02 ? 11 : 13}px system-ui, sans-serif`;
    context.textAlign = align;
    context.textBaseline = "middle";
    context.fillStyle = colour;
    context.fillText(text, 0, 0);
    context.restore();
  }

  /** What each colour means, down from the top left. */
  legend(entries: [label: string, colour: string][]): void {
    for (const [row, [label, colour]] of entries.entries()) {
      const y = HEIGHT - (20 + 19 * row) * this.pixel;
      this.disc({ x: 20 * this.pixel, y }, 3.5 * this.pixel, colour);
      this.text(label, { x: 31 * this.pixel, y }, SOFT, "left");
    }
  }

  #stroke(colour: string, width: number, dashes: number[]): void {
    const { context } = this;
    context.setLineDash(dashes.map((pixels) => pixels * this.pixel));
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }
}
