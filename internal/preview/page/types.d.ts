// What the server and the page send each other, for the JSDoc comments of the scripts. The Go files say what each field means.

// library.go and listing.go
type Entry = { id: string; label: string; description: string; stamp: string };
type Listing = { title: string; gallery: boolean; effects: Entry[]; version: string; note?: string; editing?: boolean };

// describe.go
type Param = { name: string; value: string; hex?: string; min: number; max: number; step: number; help: string };
type Controls = {
  name: string; description: string; seed: string; params: Param[]; emitters: string[]; solo: string[];
  recolor: string; ownRecolor: string; hasBackground: boolean; formats: string[];
};
type Clip = {
  width: number; height: number; frames: number; stride: number; baked: number; fps: number; loop: boolean; thinGas: boolean;
  backdrop: string; alpha: string; pass?: string; pivot: number[]; bounds: number[] | null; commands: Record<string, string>; notes: string[];
};

// clip.go
type Message = {
  kind: "draft" | "controls" | "clip" | "frame" | "done" | "error" | "changed";
  controls?: Controls; clip?: Clip; draft?: { text: string; standsAlone: boolean; onDisk: string };
  index: number; alive: number; pixels: Uint8Array; error?: string; notes?: string[];
};

// tuning.go
type Tuning = {
  seed: string; recolor: string; mute: string[]; flags: Record<string, string>; params?: Record<string, string>; solo?: string[] | null;
  backdrop?: string; alpha?: string; bounds?: boolean; first?: number; closeUp?: boolean; pass?: string; draft?: Draft;
};

// draft/draft.go
type Draft = { source: string; keys: Value; inherited: Value | null; imported: boolean };

// The editor's own, which its modules describe.
type Value = import("./edit/value.js").Value;
type Key = import("./edit/form.js").Key;
type Form = import("./edit/form.js").Form;
/** The keys and indexes that lead to a value from the top. */
type Path = (string | number)[];
