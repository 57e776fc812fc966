import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Snow } from './snow.jsx';

function App() {
  const [isShown, setShown] = useState(true);
  const [wind, setWind] = useState(1);
  return (
    <>
      <header>
        <button type="button" onClick={() => setShown(!isShown)}>
          {isShown ? 'Unmount' : 'Mount'}
        </button>
        <label>
          Wind{' '}
          <input
            type="range"
            min="-6"
            max="6"
            step="0.1"
            value={wind}
            onChange={({ target }) => setWind(target.valueAsNumber)}
          />
        </label>
      </header>
      {isShown && <Snow wind={wind} />}
    </>
  );
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
