// What all the modules share, for the JSDoc annotations.

/** A browser notes why a token has ended, by the server's reason or else its code. */
type Identity = Registration & { ended?: string };
/** A deck to choose from: a built-in one, or one that was saved. */
type DeckSummary = { id: string; name: string; pairs: number; playable?: number; sample?: string[] };
/** What a page is given. The signal is aborted when the visitor goes elsewhere. */
type Visit = { id: string; signal: AbortSignal; show: (...nodes: Node[]) => void };
type Child = Node | string | number | null | undefined | false | Child[];

/** The bundler puts the list of routes.go in its place. */
declare const ROUTES: [pattern: string, bundle: string, opener: string, ownersOnly: boolean][];
