// What the server and the pages say to each other.
// `DRIFTWINK_WRITE_TYPES=1 cargo test --lib web::tests` writes this file.

export type Act = { "press": string } | { "type": { key: string, text: string, } } | { "tap": { at: TablePoint, slack_mm: number, } };

export type ActReply = { refusal: string | null, };

export type ActRequest = { page: PageId, revision: number, act: Act, };

export type Button = { label: string, name: string, ticked: boolean | null, key: string | null, };

export type CameraStatus = { in_use: boolean, sees_table: boolean, ink: Ink, line: string, detail: string, cards: [boolean, boolean, boolean, boolean] | null, picture: string | null, };

export type Card = { name: string, livery: Livery, summary: string, actions: Array<Button>, rare_actions: Array<Button>, record: RecordControls | null, warnings: Array<Remark>, weapons: Array<Button>, shots: Array<FiringCell>, facts: Array<[string, string]>, };

export type CloseUp = { centre: TablePoint, radius_mm: number, };

export type Colour = "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "white" | "black" | "other";

export type Combatant = { name: string, livery: Livery, is_lost: boolean, damage: Damage, destroy: Button, };

export type Damage = { total: Remark, less: Button, more: Button, typed: Entry, };

export type Drawing = { size: TableSize, quarter_turns: number, mat_colour: [number, number, number, number], grid: Lattice | null, picture: number | null, painting: Painting | null, close_up: CloseUp | null, magnifier: Inset | null, };

export type Entry = { value: string, is_number: boolean, set: Button, };

export type Fault = "hidden" | "interrupted" | "asking" | "turned" | "stopped";

export type FightRow = { tick: Button, kind: Remark, place: string, ships: Array<Combatant>, };

export type FiringCell = { point: Button, figures: string, verdict: Remark, why: string | null, declare: Button | null, fire: Entry | null, };

export type FlatPaint = { "kind": "line", points: Array<number>, width_px: number, colour: [number, number, number, number], } | { "kind": "segments", points: Array<number>, width_px: number, colour: [number, number, number, number], } | { "kind": "fill", points: Array<number>, colour: [number, number, number, number], } | { "kind": "text", points: Array<number>, text: string, size_px: number, colour: [number, number, number, number], };

export type GameView = { revision: number, is_unsaved: boolean, seat_refusal: SeatRefusal | null, panel: Panel, drawing: Drawing, };

export type Ink = "plain" | "quiet" | "accent" | "good" | "warning" | "danger" | "rock" | "dust" | "planet" | "night" | "grid" | "mat" | "shade" | Colour;

export type Inset = { painting: Painting, caption: string | null, };

export type Lattice = { corners: Array<TablePoint>, steps: [TableVector, TableVector], colour: [number, number, number, number], };

export type Livery = { ink: Ink, };

export type Notice = { serial: number, ink: Ink, text: string, secs: number | null, };

export type PageId = number;

export type Painting = { viewport: Viewport, paint: Array<FlatPaint>, };

export type Panel = { turn: number, sides: Array<[string, Livery]>, side: string | null, camera: Remark | null, line: Remark, detail: string, answers: Array<Button>, undo: Button, redo: Button, end_turn: Button, finish: Button, links: Array<[string, string]>, main_button: string | null, notices: Array<[Notice, Button]>, fights: Array<FightRow>, shooters: Array<Shooter>, ships: Array<RosterRow>, card: Card | null, card_is_wanted: boolean, history: Array<[number, Array<string>]>, };

export type RecordControls = { damage: Damage, fired: Button, note: Entry, };

export type Remark = { ink: Ink, text: string, };

export type RosterRow = { choose: Button, livery: Livery, speed: string, state: Remark, is_lost: boolean, damage_share: number, };

export type SeatRefusal = { why: string, must_choose: boolean, };

export type Shooter = { look: Button, livery: Livery, has_fired: boolean, };

export type TablePoint = { x: number, y: number, };

export type TableSize = { width_mm: number, height_mm: number, };

export type TableVector = { x: number, y: number, };

export type ViewRequest = { page: PageId, side: string | null, phone: number, seen: string | null, is_light: boolean, wants_picture: boolean, wants_history: boolean, viewport: Viewport | null, };

export type Viewport = { size_px: [number, number], centre: TablePoint, px_per_mm: number, quarter_turns: number, };
