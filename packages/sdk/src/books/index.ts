export { type BookedPayment, listPayments, type PaymentsOptions } from "./payments.ts";
