// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title One EIP-3009 payment, as x402 asks for, held to an agent's policy
interface IPurchases {
    /// @notice Where several apply, the last of these is given.
    enum Status {
        None,
        // The seller can take the price.
        Open,
        // Its time is up, or the agent is paused or has changed. The price can be refunded.
        Lapsed,
        Refunded,
        Taken
    }

    /// @param nonce The authorization's. An agent can use each once.
    /// @param caller The key that releases the payment, by signing the authorization. It can change nothing in it.
    /// @param lifetime For how many seconds the seller can take the price.
    struct Order {
        bytes32 nonce;
        address token;
        address payee;
        uint256 price;
        address caller;
        uint32 lifetime;
    }

    /// @param purse Holds this purchase's price and nothing else. It is the authorization's `from`.
    /// @param validBefore The authorization's, whose `validAfter` is zero.
    struct Purchase {
        Status status;
        address purse;
        address caller;
        uint40 validBefore;
    }

    event PurchaseOpened(
        uint256 indexed agentId,
        bytes32 indexed nonce,
        address purse,
        address payee,
        address token,
        uint256 price,
        uint40 validBefore
    );
    event PurchaseRefunded(uint256 indexed agentId, bytes32 indexed nonce, address token, uint256 amount);

    error InvalidOrder();
    error TokenLacksAuthorizations(address token);
    error NonceUsed(bytes32 nonce);
    error NotRefundable(bytes32 nonce);
    error RefundDuringDecision();

    /// @notice Moves the price from the agent's account, which is the caller, to a new purse. The token has a budget,
    /// and the payee is listed.
    /// @dev The call carries an allowance for the price. `Decisions` holds what leaves the account to the budget.
    function buy(uint256 agentId, Order calldata order) external;

    /// @notice Sends all that the purse holds of its token to the agent's account, once the purchase can no longer
    /// be taken. Anyone may call it. What was charged to the budget stays charged.
    function refund(uint256 agentId, bytes32 nonce) external;

    /// @notice The purchase, which is all zeros if there is none.
    function getPurchase(uint256 agentId, bytes32 nonce) external view returns (Purchase memory);

    /// @notice Whether `digest` is the purse's one authorization, is signed by its caller, and can be used now.
    function accepts(address purse, bytes32 digest, bytes calldata signature) external view returns (bool);
}
