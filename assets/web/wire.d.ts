// What the server and the pages say to each other. It mirrors the serialised types in src/web.

export type Tone = "plain" | "quiet" | "accent" | "good" | "warning" | "danger";
export type Rgba = [number, number, number, number];
export interface Point { x: number; y: number }
export interface Remark { tone: Tone; text: string }
export interface Button { label: string; key: string; ticked: boolean | null }

export interface Viewport { size_px: [number, number]; centre: Point; px_per_mm: number; quarter_turns: number }
export type Mark =
  | { kind: "line" | "segments"; points: number[]; width_px: number; colour: Rgba }
  | { kind: "fill"; points: number[]; colour: Rgba }
  | { kind: "text"; points: number[]; text: string; size_px: number; colour: Rgba };
export interface Layout { viewport: Viewport; paint: Mark[] }
export interface Lattice { corners: Point[]; steps: [Point, Point]; colour: Rgba }
export interface Magnifier { layout: Layout; caption: string | null }
export interface Drawing {
  size: { width_mm: number; height_mm: number };
  quarter_turns: number;
  mat_colour: Rgba;
  grid: Lattice | null;
  picture: number | null;
  layout: Layout | null;
  close_up: { centre: Point; radius_mm: number } | null;
  magnifier: Magnifier | null;
}

export interface Side { name: string; colour: Rgba }
export interface ShipRow { choose: Button; colour: Rgba; speed: string; state: Remark }
export interface ShotRow { target: string; figures: string; verdict: string; tone: Tone; why: string | null }
export interface Card {
  name: string;
  colour: Rgba;
  speed: string;
  warnings: Remark[];
  shots: ShotRow[];
  facts: [string, string][];
  buttons: Button[][];
}
export interface Panel {
  turn: number;
  sides: Side[];
  camera: Remark | null;
  line: Remark;
  detail: string;
  answers: Button[];
  undo: Button | null;
  redo: Button | null;
  end_turn: Button | null;
  fights: Button[];
  ships: ShipRow[];
  card: Card | null;
}
export interface GameView { revision: number; announcement: [number, Remark] | null; panel: Panel; drawing: Drawing }

export type Act = { press: string } | { tap: { at: Point; slack_mm: number } };
export interface Outcome { refusal: string | null }

export type Fault = "hidden" | "interrupted" | "turned" | "stopped";
export interface CameraStatus {
  in_use: boolean;
  sees_table: boolean;
  tone: Tone;
  line: string;
  detail: string;
  cards: boolean[] | null;
  picture: string | null;
}
