import { type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";

/** Longer than a double click or a double tap, whose second half may land on a button that has just appeared. */
const ARMING_MS = 700;

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus in it, and gives it back. */
export function Dialog(props: { title: string; onClose(): void; children: ReactNode }): ReactNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} aria-labelledby={id} onClose={props.onClose}>
      {/* It takes the focus, so a long dialog opens at its top, and a second press of Enter does nothing. */}
      <h2 id={id} tabIndex={-1}>
        {props.title}
      </h2>
      {props.children}
    </dialog>
  );
}

/** A button for something that cannot be undone. It says what will happen, and asks. */
export function Confirm(props: {
  label: string;
  title: string;
  tone: "primary" | "danger";
  isBusy: boolean;
  onConfirm(): void;
  /** Told when the question is put, and when the person goes back from it. */
  onAsk?(isAsked: boolean): void;
  children: ReactNode;
}): ReactNode {
  const { label, title, tone, isBusy, onConfirm, onAsk, children } = props;
  const [isOpen, setOpen] = useState(false);
  function ask(isAsked: boolean): void {
    setOpen(isAsked);
    onAsk?.(isAsked);
  }
  return (
    <>
      <button type="button" className={tone} aria-disabled={isBusy} onClick={() => isBusy || ask(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => ask(false)}>
          {children}
          <Answers
            label={label}
            tone={tone}
            onNo={() => ask(false)}
            onYes={() => {
              setOpen(false);
              onConfirm();
            }}
          />
        </Dialog>
      )}
    </>
  );
}

/** A dialog's two buttons. Neither takes the second half of a double click. */
export function Answers(props: { label: string; tone: string; onNo(): void; onYes(): void }): ReactNode {
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className="buttons">
      <button type="button" onClick={({ detail: clicks }) => clicks < 2 && props.onNo()}>
        Go back
      </button>
      <button
        type="button"
        className={props.tone}
        aria-disabled={!isArmed}
        onClick={({ detail: clicks }) => isArmed && clicks < 2 && props.onYes()}
      >
        {props.label}
      </button>
    </div>
  );
}
