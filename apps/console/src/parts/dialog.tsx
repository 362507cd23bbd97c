import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";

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
      <h2 id={id}>{props.title}</h2>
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
  children: ReactNode;
}): ReactNode {
  const { label, title, tone, isBusy, onConfirm, children } = props;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" className={tone} disabled={isBusy} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children}
          {/* The first button takes the focus, so a second press of Enter does nothing for good. */}
          <div className="buttons">
            <button type="button" onClick={close}>
              Go back
            </button>
            <button
              type="button"
              className={tone}
              onClick={() => {
                close();
                onConfirm();
              }}
            >
              {label}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
