import { clamp } from '../shell/clamp.ts';
import { element } from '../shell/element.ts';

interface MatrixEditor {
  readonly element: HTMLElement;
  readonly values: number[][];
  /** Called for each entry that changes. */
  onChange?(row: number, column: number, value: number): void;
  shuffle(): void;
}

/** A square of numbers from −1 to 1, whose rows and columns are headed by colours. */
export function createMatrixEditor(colors: readonly string[], values: number[][]): MatrixEditor {
  const grid = element('div', { className: 'matrix', role: 'group', ariaLabel: 'Attractions' });
  const heading = (color: string): HTMLElement => {
    const dot = element('span', {});
    dot.style.background = color;
    return dot;
  };
  const setters: ((value: number) => void)[] = [];

  function cell(row: number, column: number): HTMLElement {
    const ariaLabel = `Species ${row + 1} toward species ${column + 1}`;
    const input = element('input', { type: 'number', min: '-1', max: '1', step: '0.1', ariaLabel });
    function take(value: number): void {
      values[row][column] = value;
      input.style.background = `hsl(${value > 0 ? 150 : 350} 70% 32% / ${Math.abs(value)})`;
      editor.onChange?.(row, column, value);
    }
    function set(value: number): void {
      input.valueAsNumber = value;
      take(value);
    }
    input.oninput = () => take(clamp(input.valueAsNumber || 0, -1, 1));
    input.onblur = () => set(values[row][column]);
    set(values[row][column]);
    setters.push(set);
    return input;
  }

  const editor: MatrixEditor = {
    element: grid,
    values,
    shuffle() {
      for (const set of setters) set(Math.round(20 * Math.random() - 10) / 10);
    },
  };
  grid.style.gridTemplateColumns = `10px repeat(${colors.length}, minmax(0, 1fr))`;
  grid.append(element('i', {}), ...colors.map(heading));
  for (const [row, color] of colors.entries()) {
    grid.append(heading(color), ...colors.map((_, column) => cell(row, column)));
  }
  return editor;
}
