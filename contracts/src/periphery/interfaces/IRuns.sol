// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice One payment of a run. A list of lines is strictly ascending by key, and no key is zero.
/// @dev `key` is of the same kind as a verdict's, and the agent's decisions and lines share one set of them.
struct Line {
    bytes32 key;
    address payee;
    uint256 amount;
}

/// @notice What stands in a line's way. Where several do, the first of these is given.
enum LineStatus {
    Payable,
    // A run has paid its key, or a decision with its key has executed.
    Paid,
    // A decision with its key is approved or awaits the approver.
    Open,
    // It pays nothing, or pays the zero address, its payer, `Runs` or `Mandates`.
    Invalid,
    NoBudget,
    PayeeNotListed
}

/// @title Many payments in one decision, all or none
interface IRuns {
    /// @param payer The agent's account, or the funder of a mandate.
    event Paid(uint256 indexed agentId, bytes32 indexed key, address payer, address payee, address asset, uint256 amount);

    error NotAccount(uint256 agentId, address caller);
    error NotMandates(address caller);
    error WrongLineCount(uint256 count, uint256 max);
    error WrongToken(address token);
    error WrongValue(uint256 expected, uint256 actual);
    error LineOutOfOrder(bytes32 key);
    error LineAlreadyPaid(bytes32 key);
    error LineHasOpenDecision(bytes32 key);
    error InvalidLine(bytes32 key);
    error AssetHasNoBudget(address asset);
    error PayeeNotListed(address payee);
    error ConfirmedRunsAreListed(uint256 agentId);
    error PaymentFailed(bytes32 key, bytes reason);
    error NothingMoved(address token);
    error PaidBack(address asset);

    /// @notice Pays from the agent's account, which is the caller. Each asset has a budget, and each payee is listed.
    /// @dev The call carries the total of `ethLines`, and an allowance for that of `lines`. `Decisions` holds what
    /// leaves the account to the budgets.
    /// @param token What `lines` pay, or zero if there are none.
    function pay(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines) external payable;

    /// @notice `pay` for any asset and payee. It works only while the policy does not list it, so that only the
    /// approver or the owner can have sent it.
    function payConfirmed(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines)
        external
        payable;

    /// @notice Uses up the keys of lines that `Mandates` is about to pay. Only it may call this.
    function record(uint256 agentId, address funder, address token, Line[] calldata lines) external;

    /// @notice What `pay` would say of each of `lines`, and then of each of `ethLines`. They may be in any order.
    function check(uint256 agentId, address token, Line[] calldata lines, Line[] calldata ethLines)
        external
        view
        returns (LineStatus[] memory);

    /// @notice Whether each line is `Payable`, `Paid`, `Open` or `Invalid`, with no regard to a policy.
    function statusesOf(uint256 agentId, address payer, Line[] calldata lines)
        external
        view
        returns (LineStatus[] memory);

    /// @notice The number of the block in which a run paid this key, or zero.
    function paidAt(uint256 agentId, bytes32 key) external view returns (uint256);

    /// @notice The one contract that may call `record`.
    function mandates() external view returns (address);
}
