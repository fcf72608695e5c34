type Listener<Arguments extends unknown[]> = (...values: Arguments) => void;

/** Typed subscriptions. `Events` maps each name to its listeners' arguments. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  private readonly listeners: { [Name in keyof Events]?: Set<Listener<Events[Name]>> } = {};

  /** Subscribe, and get the function that unsubscribes. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    const listeners = this.listeners[name] ?? new Set();
    this.listeners[name] = listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Events>(name: Name, ...values: Events[Name]): void {
    for (const listener of [...(this.listeners[name] ?? [])]) {
      try {
        listener(...values);
      } catch (error) {
        // Throw it later, so that the other listeners and the rest of the frame still run.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
