// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IPolicies} from "../../interfaces/IPolicies.sol";
import {Line, LineStatus} from "./IRuns.sol";

/// @title What a funder lets an agent pay from the funder's own wallet
/// @dev A funder has one mandate for each agent and token.
interface IMandates {
    /// @notice Limits are inclusive, `period` is in seconds, and `end` is the first second without the mandate.
    /// @dev `transfers` is the agent's count as the funder saw it, so a grant that lands after a sale fails.
    /// `roles` is the funder's Zodiac Roles modifier, or zero to draw on an ERC-20 allowance.
    struct Mandate {
        uint128 perDecision;
        uint128 perPeriod;
        uint32 period;
        uint40 end;
        uint32 transfers;
        address roles;
        bytes32 roleKey;
        address[] payees;
    }

    /// @dev `version` counts the grants, and is zero if there has been none. `live` takes no account of a pause.
    struct MandateState {
        Mandate mandate;
        uint32 version;
        bool live;
        uint128 spent;
        uint40 windowEnd;
    }

    struct Source {
        address funder;
        address token;
    }

    /// @dev `nonce` counts the times that it was set, so that no signature sets it twice.
    struct Approval {
        uint40 validUntil;
        uint32 nonce;
    }

    event MandateGranted(
        uint256 indexed agentId, address indexed funder, address indexed token, uint32 version, Mandate mandate
    );
    event MandateRevoked(uint256 indexed agentId, address indexed funder, address indexed token);
    /// @param runHash `keccak256(abi.encode(lines))`.
    event RunApproved(
        uint256 indexed agentId, address indexed funder, address indexed token, bytes32 runHash, uint40 validUntil
    );
    /// @param approved Whether it rested on the funder's approval, and so used none of the limits.
    event Drawn(uint256 indexed agentId, address indexed funder, address indexed token, uint256 total, bool approved);

    error InvalidMandate();
    error AgentWasTransferred(uint256 agentId, uint32 expected, uint32 actual);
    error NotFundersRoles(address roles, address funder);
    error NoMandate(uint256 agentId, address funder, address token);
    error AboveMandate(IPolicies.Hold hold);
    error NotFunder(address funder, address caller);
    error InvalidApproval(address funder);

    /// @notice Replaces the caller's mandate, and voids its approvals. What was spent in an open window stays spent.
    function grant(uint256 agentId, address token, Mandate calldata mandate) external;

    /// @notice Ends the caller's mandate and its approvals.
    function revoke(uint256 agentId, address token) external;

    /// @notice Lets the agent pay exactly these lines once, whatever the mandate's limits and payees.
    /// @param validUntil The last second in which it may. Zero withdraws an approval, and any signature for one.
    /// @param signature The funder's EIP-712 `RunApproval`, or empty if the funder is the caller.
    function approveRun(
        uint256 agentId,
        address funder,
        address token,
        Line[] calldata lines,
        uint40 validUntil,
        bytes calldata signature
    ) external;

    /// @notice Pays from the funder's wallet, within the mandate or on the funder's approval. The caller is the
    /// agent's account.
    function payFrom(uint256 agentId, address funder, address token, Line[] calldata lines) external;

    /// @notice What the mandate says of these lines. They may be in any order.
    /// @return hold Why all of them together would need the funder's approval. `NoBudget` means no live mandate.
    /// @return statuses What stands in the way of each.
    function check(uint256 agentId, address funder, address token, Line[] calldata lines)
        external
        view
        returns (IPolicies.Hold hold, LineStatus[] memory statuses);

    /// @notice The latest mandate, and what was spent in its open window.
    function getMandate(uint256 agentId, address funder, address token) external view returns (MandateState memory);

    /// @notice Up to `count` of those who have ever given the agent a mandate, oldest first. Anyone can be one.
    function sourcesOf(uint256 agentId, uint256 start, uint256 count) external view returns (Source[] memory);

    /// @notice The funder's approval of exactly these lines, under the latest mandate.
    function approvalOf(uint256 agentId, address funder, address token, Line[] calldata lines)
        external
        view
        returns (Approval memory);

    /// @notice What the funder must sign for `approveRun`.
    function approvalDigest(uint256 agentId, address funder, address token, Line[] calldata lines, uint40 validUntil)
        external
        view
        returns (bytes32);
}
