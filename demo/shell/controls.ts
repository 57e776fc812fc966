import { element } from './element.ts';

export interface Control<T> {
  readonly value: T;
}

interface Setting<T> {
  value: T;
  /** For a value that is fixed for a world's life: a change starts the scene again. */
  restarts?: boolean;
}

type Scale = { min: number; max: number; step?: number } | { stops: number[] };
type SliderOptions = Setting<number> & Scale & { unit?: string };
type Apply<T> = (value: T) => void;

interface Input<T> {
  value: T;
  apply?: Apply<T>;
}

const readout = (value: number, unit = ''): string =>
  value === Infinity ? 'native' : `${value.toLocaleString('en')} ${unit}`.trim();

const captionOf = (label: string, { restarts }: Setting<unknown>): HTMLElement =>
  element('span', {}, label, restarts ? element('small', {}, 'restarts') : '');

/**
 * The side panel's inputs. Each is known by its label and outlives a restart, with its value and
 * its focus. `apply` is called at once, and again on every change.
 */
export class Controls {
  readonly #panel: HTMLElement;
  readonly #inputs = new Map<string, Input<unknown>>();
  /** Buttons that were pressed between the end of one run and the start of the next. */
  readonly #held: Input<null>[] = [];
  readonly restart: () => void;
  /** Whether the visitor has changed any value. */
  touched = false;

  constructor(panel: HTMLElement, restart: () => void) {
    this.#panel = panel;
    this.restart = restart;
  }

  #bind<T>(label: string, value: T, build: (input: Input<T>) => HTMLElement): Input<T> {
    if (!this.#inputs.has(label)) {
      const input = { value };
      this.#inputs.set(label, input);
      this.#panel.append(build(input));
    }
    return this.#inputs.get(label) as Input<T>;
  }

  #change<T>(input: Input<T>, value: T, { restarts }: Setting<T>): void {
    input.value = value;
    this.touched = true;
    if (restarts) this.restart();
    else input.apply?.(value);
  }

  #follow<T>(input: Input<T>, apply?: Apply<T>): Input<T> {
    input.apply = apply;
    apply?.(input.value);
    return input;
  }

  slider(label: string, options: SliderOptions, apply?: Apply<number>): Control<number> {
    const stops = 'stops' in options ? options.stops : undefined;
    const range = 'stops' in options ? { min: 0, max: options.stops.length - 1, step: 1 } : options;
    const slider = this.#bind(label, options.value, (input) => {
      const output = element('output', { ariaLive: 'off' });
      const knob = element('input', { type: 'range', ariaLabel: label });
      Object.assign(knob, { min: range.min, max: range.max, step: range.step ?? 1 });
      const show = (value: number): void => {
        knob.valueAsNumber = stops ? stops.indexOf(value) : value;
        output.value = knob.ariaValueText = readout(value, options.unit);
        const filled = (knob.valueAsNumber - range.min) / (range.max - range.min);
        knob.style.setProperty('--filled', `${100 * filled}%`);
      };
      show(input.value);
      knob.oninput = () => {
        const value = stops?.[knob.valueAsNumber] ?? knob.valueAsNumber;
        show(value);
        this.#change(input, value, options);
      };
      return element('div', { className: 'slider' }, captionOf(label, options), output, knob);
    });
    return this.#follow(slider, apply);
  }

  /** One of a few values, each under its own caption. */
  choice<const T>(
    label: string,
    options: Setting<NoInfer<T>> & { of: Record<string, T> },
    apply?: Apply<T>,
  ): Control<T> {
    const choice = this.#bind<T>(label, options.value, (input) => {
      const buttons = Object.entries(options.of).map(([caption, value]) => {
        const checked = value === input.value;
        const onchange = () => this.#change(input, value, options);
        const radio = element('input', { type: 'radio', name: label, checked, onchange });
        return element('label', {}, radio, caption);
      });
      const group = element('div', { role: 'radiogroup', ariaLabel: label }, ...buttons);
      return element('div', { className: 'choice' }, captionOf(label, options), group);
    });
    return this.#follow(choice, apply);
  }

  toggle(label: string, value: boolean, apply?: Apply<boolean>): Control<boolean> {
    return this.choice<boolean>(label, { of: { Off: false, On: true }, value }, apply);
  }

  button(label: string, press: () => void): void {
    const build = (input: Input<null>) => {
      const onclick = () => (input.apply ? input.apply(null) : this.#held.push(input));
      return element('button', { type: 'button', onclick }, label);
    };
    this.#bind(label, null, build).apply = press;
  }

  /** A button that asks for a file. */
  file(label: string, open: (file: File) => void): void {
    const make = () => ({ element: element('input', { type: 'file', hidden: true }) });
    const picker = this.custom(`${label} picker`, make).element;
    picker.onchange = () => {
      if (picker.files?.length) open(picker.files[0]);
      picker.value = '';
    };
    this.button(label, () => picker.click());
  }

  /** Adds an element of the scene's own, made once, and returns it. */
  custom<Made extends { element: HTMLElement }>(name: string, make: () => Made): Made {
    const build = (input: Input<Made | undefined>) => {
      input.value = make();
      return input.value.element;
    };
    return this.#bind<Made | undefined>(name, undefined, build).value as Made;
  }

  /** Sets the scene's one paragraph of running commentary. */
  note(text: string): void {
    const note = this.custom('note', () => ({ element: element('p', { className: 'note' }) }));
    if (note.element.textContent !== text) note.element.textContent = text;
  }

  /** Cuts every input off from a scene that has ended. */
  release(): void {
    for (const input of this.#inputs.values()) input.apply = undefined;
  }

  /** Gives a scene that has started the presses that came while it was starting. */
  resume(): void {
    for (const input of this.#held.splice(0)) input.apply?.(null);
  }
}
