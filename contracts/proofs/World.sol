// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IAgentRegistry} from "../src/interfaces/IAgentRegistry.sol";
import {IDecisions} from "../src/interfaces/IDecisions.sol";
import {IMandates} from "../src/periphery/interfaces/IMandates.sol";
import {IRuns} from "../src/periphery/interfaces/IRuns.sol";
import {VM} from "../test/support/Vm.sol";

uint256 constant AGENT = 1;
address constant OWNER = address(0xa11ce);
address constant FUNDER = address(0xf0d);
address constant PAYEE = address(0x9a7ee);
address constant STRANGER = address(0x57a2);
uint40 constant START = 1_800_000_000;

/// @title The compiled contracts, with one agent
/// @dev This contract stands in for the ledger, so every verdict is certified, and for `Committees`.
/// Every proof assumes a plain ERC-20 with no hooks, one budget, one listed payee, times within 136 years, no collision
/// of Keccak-256, and that halmos and its solver are right.
abstract contract World {
    struct Limits {
        uint128 perDecision;
        uint128 perPeriod;
        uint32 period;
    }

    IAgentRegistry internal registry;
    IDecisions internal decisions;
    IRuns internal runs;
    IMandates internal mandates;
    IERC20 internal token;
    address internal account;

    function setUp() public virtual {
        VM.warp(START);
        token = IERC20(_deploy("TestToken", abi.encode("Dollar", "USD", 18)));
        address accounts = _deploy("ERC6551Registry", "");
        // halmos gives contracts consecutive addresses.
        address implementation = _deploy("AgentAccount", abi.encode(uint160(accounts) + 3));
        registry = IAgentRegistry(
            _deploy("AgentRegistry", abi.encode("team.eth", new address[](0), this, accounts, implementation, 0))
        );
        decisions = IDecisions(_deploy("Decisions", abi.encode(registry, this, 0)));
        runs = IRuns(_deploy("Runs", abi.encode(registry, decisions, uint160(address(decisions)) + 2)));
        mandates = IMandates(_deploy("Mandates", abi.encode(registry, runs)));

        VM.prank(OWNER);
        registry.mint(IAgentRegistry.MintParams(OWNER, "payables", IAgentRegistry.Role.Expert, "d", 1, "", 0, ""));
        account = registry.deployAccount(AGENT);
    }

    function totalCommittees() external pure returns (uint32) {
        return 1;
    }

    function _fund(address holder) internal {
        VM.assume(_attempt(address(token), abi.encodeWithSignature("mint(address,uint256)", holder, 2 ** 200)));
    }

    function _deploy(string memory name, bytes memory args) internal returns (address deployed) {
        bytes memory code = bytes.concat(VM.getCode(string.concat("proofs/cache/code/", name, ".json")), args);
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            deployed := create(0, add(code, 32), mload(code))
        }
        assert(deployed != address(0));
    }

    function _attempt(address target, bytes memory call) internal returns (bool success) {
        // solhint-disable-next-line avoid-low-level-calls
        (success,) = target.call(call);
    }

    /// @dev Moves to any later time, short of where a window's end would not fit its 40 bits.
    function _wait(uint32 duration) internal {
        VM.warp(uint256(START) + duration);
    }
}
